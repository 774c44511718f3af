"""The one loop that owns the match: input is queued, judged, committed and then published."""
