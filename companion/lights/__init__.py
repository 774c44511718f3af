"""The lights at the readers. Their colours come from the public view, so they hold no secret."""
