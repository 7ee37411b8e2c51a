"""Transcripts and subtitles. Speakers and times become metadata."""
