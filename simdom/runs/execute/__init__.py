"""Cuts a job into tasks, plays them on cores or on a cluster, and collects them."""
