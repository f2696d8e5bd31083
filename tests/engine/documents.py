"""Small documents for tests, and short ways to say what is in one."""

from dataclasses import replace

from edl_core.text import Document, Mention, Sentence


def annotated(text, *mentions, id="d", **fields):
    """Each mention is a tuple of `Mention`'s first fields, such as (0, 3, "PER") or (0, 3, "PER", "NAM", "Q1")."""
    return Document(id, text, mentions=tuple(Mention(*mention) for mention in mentions), annotated=True, **fields)


def changing_mentions(document, **changes):
    """The document with the same changes made to each of its mentions."""
    return replace(document, mentions=tuple(replace(mention, **changes) for mention in document.mentions))


def mentions_in(documents):
    mentions = []
    for document in documents:
        mentions.extend(document.mentions)
    return mentions


def names_in(documents):
    """Each mention's text, type and mention type."""
    names = []
    for document in documents:
        names.extend((document.surface(mention), mention.type, mention.mention_type) for mention in document.mentions)
    return names


def typed_names(document):
    """Each mention's text and type."""
    return [(document.surface(mention), mention.type) for mention in document.mentions]


def tokens_of(sentences):
    tokens = []
    for sentence in sentences:
        tokens.extend(sentence.tokens)
    return tokens


def as_one_sentence(document):
    return replace(document, sentences=(Sentence(tuple(tokens_of(document.sentences))),))
