"""Getting cards to Discord, in time and within its limits, and editing them afterwards."""
