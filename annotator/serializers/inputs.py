"""What people may give to the services, checked alike whether it comes from a page or through the API."""

from rest_framework import serializers as s

from annotator.job_kinds import JobKind
from annotator.models import Finding, Job, Order, Role, Upload
from annotator.services.exports import exports
from annotator.services.linking import relinking
from annotator.services.projects import document_actions, document_search, projects
from annotator.services.review import scores
from edl_core.errors import EdlError
from edl_core.formats import READERS, WRITERS
from edl_core.formats.encodings import encoding_named
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS
from edl_core.reading.notes import NOTE_KINDS
from edl_core.tagging.settings import PRESETS
from edl_core.text import language_code

MAX_TAGGED_CHARACTERS = 100_000


def words(longest: int = 300, help: str | None = None) -> s.CharField:
    """Text that may be left out."""
    return s.CharField(default="", allow_blank=True, max_length=longest, help_text=help)


def ids() -> s.ListField:
    return s.ListField(child=s.IntegerField(min_value=0, max_value=2**63 - 1), default=list, max_length=10_000)


class Language(s.CharField):
    def to_internal_value(self, data: str) -> str:
        try:
            return language_code(super().to_internal_value(data))
        except EdlError as error:
            raise s.ValidationError(str(error)) from error


class Encoding(s.CharField):
    def __init__(self) -> None:
        help_text = (
            "That of the files that are not in UTF-8 or UTF-16, such as Windows-1252. Without it, it is guessed."
        )
        super().__init__(required=False, allow_blank=True, max_length=50, help_text=help_text)

    def to_internal_value(self, data: str) -> str:
        try:
            return encoding_named(super().to_internal_value(data))
        except EdlError as error:
            raise s.ValidationError(str(error)) from error


class Query(s.Serializer):
    q = words()


class JobFilter(s.Serializer):
    kind = s.ChoiceField(JobKind.values, required=False)
    state = s.ChoiceField(Job.State.values, required=False)


class DocumentFilter(Query):
    keywords = words(1000, "English words. The documents that have them come best first.")
    topic = s.IntegerField(default=None, allow_null=True, min_value=0, max_value=1000)
    state = s.ChoiceField(list(document_search.STATES), default="", allow_blank=True)


class DocumentAction(s.Serializer):
    action = s.ChoiceField(list(document_actions.ACTIONS))
    ids = ids()
    person = words(170)
    copies = s.IntegerField(default=None, allow_null=True, min_value=0, max_value=projects.MAX_COPIES)


class QueueSettings(s.Serializer):
    copies = s.IntegerField(required=False, min_value=0, max_value=projects.MAX_COPIES)
    blind_percent = s.IntegerField(required=False, min_value=0, max_value=100)
    order = s.ChoiceField(Order.values, required=False)
    keywords = s.CharField(required=False, allow_blank=True, max_length=1000)


class Preset(s.Serializer):
    name = s.CharField(max_length=50)
    keywords = words(1000, "With none, the preset is deleted.")


class ImportOptions(s.Serializer):
    use = s.ChoiceField(Upload.Use.values, required=False, help_text="What the annotations become.")
    person = s.CharField(required=False, allow_blank=True, max_length=150, help_text="Whose work they are.")
    format = s.ChoiceField(["", *READERS], required=False, allow_blank=True)
    column = s.CharField(
        required=False, allow_blank=True, max_length=200, help_text="A table's text, by name or number."
    )
    encoding = Encoding()
    types = s.DictField(
        child=s.CharField(allow_blank=True, max_length=30),
        required=False,
        help_text="What each type becomes; empty drops it.",
    )
    credit = s.CharField(required=False, allow_blank=True, max_length=300)
    preview = s.BooleanField(default=False, help_text="Only read the files, and say what they hold.")


class NewUpload(ImportOptions):
    file = s.ListField(child=s.FileField(allow_empty_file=True, max_length=1000), default=list)
    text = s.CharField(default="", allow_blank=True, trim_whitespace=False, max_length=MAX_DOCUMENT_CHARACTERS)
    kind = s.ChoiceField([Upload.Kind.DOCUMENTS.value, Upload.Kind.LEXICON.value], default=Upload.Kind.DOCUMENTS.value)


class NewKnowledgeBase(s.Serializer):
    file = s.ListField(child=s.FileField(allow_empty_file=True, max_length=1000), min_length=1)
    name = words(100)
    languages = s.ListField(
        child=Language(max_length=100), default=list, max_length=100, help_text="Besides English and the project's."
    )
    starter = s.BooleanField(default=False, help_text="Add the starter KB's places.")
    credit = words()
    encoding = Encoding()


class KnowledgeBaseChoice(s.Serializer):
    kb = s.IntegerField(default=None, allow_null=True, min_value=1, help_text="Null is the starter KB.")


class Archive(s.Serializer):
    file = s.FileField()


class NewExport(s.Serializer):
    format = s.ChoiceField([*WRITERS, exports.ARCHIVE])
    of = s.CharField(default=exports.SILVER, max_length=170, help_text="(silver), (gold), (model), or a person's name.")
    split = s.BooleanField(default=False)


class NewInvitation(s.Serializer):
    role = s.ChoiceField(Role.values, default=Role.ANNOTATOR.value)


class Member(s.Serializer):
    username = s.CharField(max_length=150)


class MemberRole(Member):
    role = s.ChoiceField(Role.values)


class HandOver(Member):
    name = s.CharField(max_length=170, help_text="Such as “asha (imported)”.")


class Renaming(s.Serializer):
    old = s.CharField(max_length=30)
    new = s.CharField(max_length=30)


class TypeRows(s.Serializer):
    old, new, key = (s.ListField(child=s.CharField(allow_blank=True, max_length=30), max_length=100) for _ in range(3))


class Training(s.Serializer):
    preset = s.ChoiceField(list(PRESETS), default="quick")


class Lenders(s.Serializer):
    lenders = ids()


class Scoring(s.Serializer):
    system = s.CharField(default=scores.MODEL, max_length=170, help_text="(model), (vote), or a person's name.")


class RawText(s.Serializer):
    text = s.CharField(max_length=MAX_TAGGED_CHARACTERS, trim_whitespace=False)
    lang = Language(required=False, max_length=100)


class NewNote(s.Serializer):
    kind = s.ChoiceField(list(NOTE_KINDS))
    word = s.CharField(max_length=100)
    value = words(help="With none, the note is deleted.")
    lang = words(3)
    document = s.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=2**63 - 1, help_text="The one that it is written in."
    )


class Answer(s.Serializer):
    text = s.CharField(max_length=2000)


class FindingFilter(Query):
    kind = s.ChoiceField(["", *Finding.Kind.values], default="", allow_blank=True)


class DisputeFilter(Query):
    only_waiting = s.BooleanField(default=False, help_text="Only those that the vote cannot settle.")


class LinkFilter(Query):
    kind = s.ChoiceField(list(relinking.KINDS), default="", allow_blank=True)


class Link(s.Serializer):
    link = s.CharField(max_length=200)


class Move(Link):
    to = words(200, "An entity's id, a NIL cluster, NIL+ for a new one, or nothing for undecided.")
    only = ids()


class LinkName(Link):
    name = s.CharField(max_length=300)


class NewEntity(s.Serializer):
    name = s.CharField(max_length=300)
    type = words(30)
    description = words()
    id = words(300, "Its Wikidata id or address, if it has one.")


class Edits(s.Serializer):
    edits = s.ListField(max_length=500, help_text="docs/api.md describes them.")
    user = s.IntegerField(required=False)


class OfLayer(s.Serializer):
    of = s.CharField(default=None, allow_null=True, max_length=170, help_text="A person's name, or (adjudicated).")


class Versions(OfLayer):
    reading, suggestions, layer = words(), words(10_000), words()


class Place(OfLayer):
    start = s.IntegerField(min_value=0)
    end = s.IntegerField(min_value=1)
    type = words(30)
    translation = words()
    everywhere = s.BooleanField(default=False)


class Search(s.Serializer):
    q = s.CharField(max_length=300)
    type = words(30)
    blind = s.BooleanField(default=False, help_text="Leave out whatever is made from the team's labels.")


class Concordance(s.Serializer):
    q = s.CharField(max_length=300)
    blind = s.BooleanField(default=False)
    limit = s.IntegerField(default=20, min_value=1, max_value=200)
    offset = s.IntegerField(default=0, min_value=0, max_value=10**9)
