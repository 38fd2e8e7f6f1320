"""`fearbot check`: what a host should mend before the first game. It changes nothing."""
