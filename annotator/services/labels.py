"""What the team has said of names, finished or not, as an aid for other documents. Gold documents say nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q

from annotator.models import Document, Mention, Project
from annotator.services.batching import chunks
from edl_core import text
from edl_core.tagging.team import TeamNames, Verdict
from edl_core.text.bio import label

RECENT = 3000


def _telling(without: Document | None) -> Q:
    return Q(layer__document__is_gold=False) & (~Q(layer__document=without.pk) if without else Q())


def all_keys(project: Project) -> set[str]:
    return {
        key for rows in (project.mentions, project.rejections) for key in rows.values_list("key", flat=True).distinct()
    }


def recent_keys(project: Project) -> set[str]:
    latest = project.layers.order_by("-pk").values("pk")[: RECENT // 10]
    return set(Mention.objects.filter(layer__in=latest).exclude(link="").values_list("key", flat=True)[:RECENT])


def confirmed_links(
    project: Project, keys: Collection[str], without: Document | None = None
) -> dict[str, Counter[str]]:
    """How often people have linked each name to each entity or cluster."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for chunk in chunks(keys):
        linked = project.mentions.filter(_telling(without), key__in=chunk).exclude(link="")
        for key, link, times in linked.values_list("key", "link").annotate(Count("pk")):
            counts[key][link] = times
    return dict(counts)


def team_names(project: Project, keys: Collection[str], here: Document | None, without: Document | None) -> TeamNames:
    """As `team.names_in` gives them, but counted by the database. Only the document `here` is told from the rest."""
    touching = Mention.objects.filter(layer=OuterRef("layer"), start__lt=OuterRef("end"), end__gt=OuterRef("start"))
    counts = {"times": Count("pk"), "own": Count("pk", filter=Q(layer__document=here.pk if here else 0))}
    found: list[Any] = []
    for chunk in chunks(keys):
        mentions = project.mentions.filter(_telling(without), key__in=chunk).values_list("key", "type", "mention_type")
        refused = project.rejections.filter(_telling(without), ~Exists(touching), key__in=chunk).values_list("key")
        found += [
            (key, label(text.Mention(0, 0, type, kind)), *n) for key, type, kind, *n in mentions.annotate(**counts)
        ]
        found += [(key, "", *n) for key, *n in refused.annotate(**counts)]
    split = (
        (k, said, name, n)
        for k, said, all, own in found
        for name, n in ((here.name if here else "", own), ("", all - own))
    )
    return TeamNames(Verdict(*verdict) for verdict in split if verdict[3])
