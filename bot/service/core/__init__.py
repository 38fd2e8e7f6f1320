"""What every request goes through: queues, permissions, the transaction, and what players may see."""
