"""Reads and writes a layer's slots."""

import json
from collections.abc import Collection

from django.contrib.auth.models import User
from django.utils import timezone

from annotator.models import Content, Document, KnowledgeBase, Layer, Mention, Project, Question, Rejection, Review
from annotator.services.layers import layers, sql
from annotator.services.layers.slots import Change, MentionValue, Value


def document_for(user: User, pk: int, roles: Collection[str]) -> Document | None:
    """If the person has one of the roles in its project."""
    for lang, sentences, text, project, glossary, role in sql.run(
        """SELECT d.lang, d.sentence_count, c.text, p.id, p.glossary, m.role
        FROM annotator_document d JOIN annotator_content c ON c.document_id = d.id
        JOIN annotator_project p ON p.id = d.project_id JOIN annotator_membership m ON m.project_id = p.id
        WHERE d.id = %s AND m.user_id = %s""",
        pk,
        user.pk,
    ):
        row = sql.row(Document, id=pk, project_id=project, lang=lang, sentence_count=sentences)
        row.content = sql.row(Content, document_id=pk, text=text)
        row.project = sql.row(Project, id=project, glossary=glossary)
        return row if role in roles else None
    return None


def project_for(user: User, pk: int, roles: Collection[str]) -> Project | None:
    """With all that a rename or a change of KB alters, if the person has one of the roles in it."""
    for types, renamed, type_renames, kb_switches, kb, kb_folder, role in sql.run(
        """SELECT p.types, p.renamed, p.type_renames, p.kb_switches, k.id, k.folder_name, m.role
        FROM annotator_project p JOIN annotator_membership m ON m.project_id = p.id
        LEFT JOIN annotator_knowledgebase k ON k.id = p.kb_id WHERE p.id = %s AND m.user_id = %s""",
        pk,
        user.pk,
    ):
        project = sql.row(
            Project,
            id=pk,
            types=json.loads(types),
            renamed=json.loads(renamed),
            type_renames=json.loads(type_renames),
            kb_switches=kb_switches,
            kb_id=kb,
        )
        if kb:
            project.kb = sql.row(KnowledgeBase, id=kb, folder_name=kb_folder)
        return project if role in roles else None
    return None


def outdate_suggestions(document: int) -> None:
    sql.run("UPDATE annotator_suggestions SET knowledge = 0 WHERE document_id = %s", document)


def read(layer: Layer, change: Change) -> Value:
    at = (layer.pk, *change.numbers)
    if change.kind != "span":
        what = "status FROM annotator_review" if change.kind == "sentence" else "text FROM annotator_question"
        rows = sql.run(f"SELECT {what} WHERE layer_id = %s AND sentence = %s", *at)
        return (rows[0][0] or None) if rows else None
    where = 'WHERE layer_id = %s AND start = %s AND "end" = %s'
    either = f"SELECT id FROM annotator_mention {where} UNION ALL SELECT NULL FROM annotator_rejection {where}"
    for (pk,) in sql.run(either, *at, *at):
        return MentionValue.model_construct(**layers.mention_value(Mention.objects.get(pk=pk))) if pk else "rejected"
    return None


def answer_on(layer: Layer, sentence: int) -> str:
    return layer.questions.filter(sentence=sentence).values_list("answer", flat=True).first() or ""


def write_question(layer: Layer, sentence: int, text: str, answer: str) -> None:
    fields = {"project_id": layer.project_id, "text": text, "answer": answer, "created_at": timezone.now()}
    Question.objects.update_or_create(layer=layer, sentence=sentence, defaults=fields)


def write(layer: Layer, document: Document, change: Change, source_digest: str) -> None:
    """A span or a sentence. `change.before` is by now what the slot holds."""
    value = change.after
    if change.kind == "sentence":
        if change.before is not None:
            layer.reviews.filter(sentence=change.numbers[0]).delete()
        if value is not None:
            sql.insert(Review, layer_id=layer.pk, sentence=change.numbers[0], status=value, basis=source_digest)
        return
    start, end = change.numbers
    if change.before is not None:
        (layer.rejections if change.before == "rejected" else layer.mentions).filter(start=start, end=end).delete()
    key = layers.span_key(document.text[start:end])
    place = {"project_id": layer.project_id, "layer_id": layer.pk, "start": start, "end": end, "key": key}
    if isinstance(value, MentionValue):
        sql.insert(Mention, **place, **value.model_dump() | {"link": value.link or ""}, revision=layer.revision)
    elif value is not None:
        sql.insert(Rejection, **place)
