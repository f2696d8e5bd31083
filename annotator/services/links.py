"""What a name can be linked to: the KB's entities, and the project's NIL clusters."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Count, QuerySet
from django.template.defaultfilters import pluralize

from annotator.models import Document, Mention, NilCluster, Project
from annotator.services.reading import reader_for
from edl_core.errors import EdlError
from edl_core.kb import Entity, starter_kb_if_built
from edl_core.kb.sound import is_latin
from edl_core.linking import Clusters, Linker, Name, name_of
from edl_core.linking.nil import block, sounds_of
from edl_core.text import NIL, is_nil

NEW_CLUSTER = f"{NIL}+"
"""A link that asks for a cluster of its own, whatever others have the name."""
SHOWN = 6
MIN_PROBABILITY = 0.0005


def mentions_of(project: Project) -> QuerySet[Mention]:
    return Mention.objects.filter(layer__document__project=project).order_by()


def confirmed_links(project: Project, keys: Collection[str] | None = None) -> dict[str, Counter[str]]:
    """How often people have linked each name to each entity or cluster."""
    mentions = mentions_of(project).exclude(kb_id="", cluster=None)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    chosen = mentions if keys is None else mentions.filter(key__in=keys)
    for key, kb_id, cluster, times in chosen.values_list("key", "kb_id", "cluster").annotate(Count("pk")):
        counts[key][kb_id or f"{NIL}{cluster}"] = times
    return dict(counts)


def clusters_of(project: Project, near: Name | None = None) -> Clusters:
    """The clusters that have mentions: all, or those that could hold one name."""
    rows = project.clusters.filter(mentions__isnull=False).distinct().order_by("pk")
    clusters = Clusters()
    for row in rows.filter(block__in=[block(spoken) for spoken in sounds_of(near)]) if near else rows:
        clusters.add(row.link, row.type, row.sound)
    return clusters


def new_cluster(project: Project, name: Name) -> NilCluster:
    """Not yet saved."""
    kb, spoken = starter_kb_if_built(), sounds_of(name)[0][:300]
    shown = name.translation or (name.romans[0].title() if name.romans and not is_latin(name.text) else name.text)
    return NilCluster(
        project=project,
        name=shown[:300],
        type=name.type,
        sound=spoken,
        block=block(spoken),
        kb_version=kb.version if kb else "",
    )


def cluster_number(link: str) -> int | None:
    digits = link.removeprefix(NIL)
    return int(digits) if is_nil(link) and digits.isascii() and digits.isdigit() and len(digits) < 18 else None


def cluster_id(project: Project, link: str) -> int:
    number = cluster_number(link)
    if number is None or not project.clusters.filter(pk=number).exists():
        raise EdlError(f"{link} is not one of this project's NIL clusters.")
    return number


def choose_cluster(project: Project, link: str | None, name: Name) -> str:
    """Bare NIL joins a cluster of the same name, if there is one. Otherwise a cluster is started."""
    if link == NIL:
        votes = sum(confirmed_links(project, name.keys).values(), Counter[str]())
        same = next((other for other, _ in votes.most_common() if is_nil(other)), None)
        if known := same or clusters_of(project, name).find(name):
            return known
    cluster = new_cluster(project, name)
    cluster.save()
    return cluster.link


def describe(project: Project, links: Iterable[str | None]) -> dict[str, dict[str, str]]:
    """A name and a description for each link that has them."""
    wanted = {link for link in links if link}
    kb = starter_kb_if_built()
    described = {id: _entity(entity) for id, entity in kb.get(wanted).items()} if kb and wanted else {}
    if numbers := [number for link in wanted if (number := cluster_number(link))]:
        for cluster in project.clusters.filter(pk__in=numbers).annotate(
            uses=Count("mentions__layer__document", distinct=True)
        ):
            where = f"{cluster.uses} document{pluralize(cluster.uses)}"
            described[cluster.link] = {
                "name": cluster.name,
                "type": cluster.type,
                "description": f"NIL cluster in {where}",
            }
    return described


def _entity(entity: Entity) -> dict[str, str]:
    return {"name": entity.name, "type": entity.type, "description": entity.description}


def candidates(document: Document, start: int, end: int, type: str, translation: str = "") -> list[dict[str, Any]]:
    """What a span may refer to, best first: entities, and clusters with a name like it."""
    project, kb = document.project, starter_kb_if_built()
    name = name_of(document.text[start:end], type, reader_for(project, document.lang), translation)
    confirmed = confirmed_links(project, name.keys)
    ranked = Linker(kb, confirmed).rank(name).candidates if kb else []
    # A confirmed link takes nearly all of the probability, and must not push its rivals off the list.
    unswayed = Linker(kb).rank(name).candidates if kb and confirmed else []
    plausible = {entity.id for entity, probability in (*ranked, *unswayed) if probability >= MIN_PROBABILITY}
    found: list[dict[str, Any]] = [{"id": e.id, **_entity(e), "probability": p} for e, p in ranked if e.id in plausible]
    same = [link for votes in confirmed.values() for link in votes if is_nil(link)]
    near = [link for link, alike in clusters_of(project, name).near(name)[:2] if alike > 0.6 and link not in same]
    described = describe(project, [*same, *near])
    first, last = ([{"id": link, **described[link]} for link in dict.fromkeys(links)] for links in (same, near))
    return [*first, *found[: SHOWN - len(last)], *last][:SHOWN]


def search(project: Project, typed: str, type: str = "", lang: str = "") -> list[dict[str, Any]]:
    """By English, by the original script, by romanization or by id."""
    kb = starter_kb_if_built()
    name = name_of(
        typed.strip(),
        type,
        reader_for(project, lang or project.lang),
        typed.strip() if is_latin(typed) else "",
    )
    entities = Linker(kb, confirmed_links(project, name.keys)).search(name) if kb else []
    named = project.clusters.filter(mentions__isnull=False, name__icontains=typed.strip()).distinct().order_by("pk")
    clusters = describe(project, [cluster.link for cluster in named[:3]])
    return [
        *({"id": id, **shown} for id, shown in clusters.items()),
        *({"id": e.id, **_entity(e)} for e in entities),
    ][:8]
