"""What happens at the table: permissions, names, and what each audience may know."""
