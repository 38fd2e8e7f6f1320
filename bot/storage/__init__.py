"""Tables, transactions and queries. The only package that speaks SQL."""
