"""What the team has said of names, finished or not, as an aid. Each function gives only what `visibility` allows."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Mention, Project
from annotator.services.batching import chunks
from annotator.services.visibility.visibility import Visibility
from edl_core import text
from edl_core.tagging.known_names import KnownNames, NameVerdict
from edl_core.text.bio import label

RECENT_LAYERS = 300
RECENT_MENTIONS = 3000


def all_keys(project: Project) -> set[str]:
    keys = set(project.mentions.values_list("key", flat=True).distinct())
    keys.update(project.rejections.values_list("key", flat=True).distinct())
    return keys


def _recently_linked(project: Project) -> QuerySet[Mention]:
    latest = project.layers.order_by("-pk").values("pk")[:RECENT_LAYERS]
    return Mention.objects.filter(layer__in=latest).exclude(link="")


def recent_keys(project: Project) -> set[str]:
    return set(_recently_linked(project).values_list("key", flat=True)[:RECENT_MENTIONS])


def recent_entities(visibility: Visibility) -> Counter[str]:
    """In how many of the latest layers each entity is linked, apart from the document at hand."""
    linked = _recently_linked(visibility.project)
    if visibility.document:
        linked = linked.exclude(layer__document=visibility.document)
    return Counter(link for link, _ in set(visibility.labels(linked, "link", "layer")))


def confirmed_links(visibility: Visibility, keys: Collection[str]) -> dict[str, Counter[str]]:
    """How often people have linked each name to each entity or cluster."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for chunk in chunks(keys):
        linked = visibility.project.mentions.filter(key__in=chunk).exclude(link="")
        for key, link in visibility.labels(linked, "key", "link"):
            counts[key][link] += 1
    return dict(counts)


def team_names(visibility: Visibility, keys: Collection[str]) -> KnownNames:
    """As `team.names_in` gives them, but from the database. Only the document at hand is told from the rest."""
    project = visibility.project
    at_hand = visibility.document
    names_of_documents = {at_hand.pk: at_hand.name} if at_hand else {}
    touching = Mention.objects.filter(layer=OuterRef("layer"), start__lt=OuterRef("end"), end__gt=OuterRef("start"))
    verdicts: Counter[tuple[str, str, str]] = Counter()
    for chunk in chunks(keys):
        mentions = project.mentions.filter(key__in=chunk)
        for key, type, mention_type, document in visibility.labels(
            mentions, "key", "type", "mention_type", "layer__document"
        ):
            verdicts[key, label(text.Mention(0, 0, type, mention_type)), names_of_documents.get(document, "")] += 1
        rejections = project.rejections.filter(~Exists(touching), key__in=chunk)
        for key, document in visibility.labels(rejections, "key", "layer__document"):
            verdicts[key, "", names_of_documents.get(document, "")] += 1
    return KnownNames(NameVerdict(*verdict, times) for verdict, times in verdicts.items())


def links_in_sight(visibility: Visibility, links: Collection[str]) -> set[str]:
    """Those that some mention which may be used has."""
    found: set[str] = set()
    for chunk in chunks(links):
        found.update(link for (link,) in visibility.labels(visibility.project.mentions.filter(link__in=chunk), "link"))
    return found
