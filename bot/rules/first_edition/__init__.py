"""1st edition by the book, which Paul Beck's chart replaces: Fear and Terror are Cool tests."""
