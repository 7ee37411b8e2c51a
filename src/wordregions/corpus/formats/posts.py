"""The text of a record or a row, without what its publisher has added to it."""

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import unescape
from wordregions.corpus.formats.prose.gutenberg import book_in
from wordregions.corpus.formats.source import Source

# Reddit and Twitter write & < and > as HTML's escapes. Only their records have these fields.
_ESCAPING = {"subreddit", "created_utc", "id_str", "tweet_id", "retweet_count", "edit_history_tweet_ids"}
_REMOVED = ("[deleted]", "[removed]")


def as_written(document: Document, source: Source) -> Document:
    if _ESCAPING.isdisjoint(map(str.lower, document.metadata)):
        return book_in(document, source)
    return document._replace(text="" if document.text in _REMOVED else unescape(document.text))
