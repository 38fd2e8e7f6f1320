"""Reading parties and bestiaries from other people's files: tables, workbooks and Foundry VTT."""
