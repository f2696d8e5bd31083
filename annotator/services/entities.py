"""The entities page: what is linked to what, and merging, splitting, naming and relinking.

An annotator sees and moves only their own mentions. The engine never moves any.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.models import Mention, Project, Relink
from annotator.services import access, clusters, knowledge, layers, links, upkeep
from annotator.services.batching import chunks
from annotator.services.reading import reader_for
from edl_core.errors import EdlError
from edl_core.linking import name_of
from edl_core.text import NIL, is_nil, phrase_key

KINDS = {
    "": "All",
    "linked": "In the knowledge base",
    "nil": "NIL clusters",
    "offered": "NIL clusters with a candidate",
}


def visible(project: Project, user: User) -> QuerySet[Mention]:
    mentions = project.mentions.all()
    return mentions if access.sees_all(user, project) else mentions.filter(layer__name=user.username)


def listing(project: Project, user: User, q: str = "", kind: str = "") -> QuerySet[Any]:
    """Each link with its count of mentions, the commonest first."""
    mentions = visible(project, user).exclude(link="")
    mentions = {
        "linked": mentions.exclude(link__startswith=NIL),
        "nil": mentions.filter(link__startswith=NIL),
        "offered": mentions.filter(link__in=project.clusters.exclude(offer="").values("link")),
    }.get(kind, mentions)
    if q:
        named = [q, *(found["id"] for found in links.search(project, q)[:3])]
        written = mentions.filter(Q(key__contains=phrase_key(q) or q) | Q(translation__icontains=q)).values("link")
        called = project.clusters.filter(name__icontains=q).values("link")
        mentions = mentions.filter(Q(link__in=named) | Q(link__in=written) | Q(link__in=called))
    return mentions.values("link").annotate(mentions=Count("pk"), first=Min("pk")).order_by("-mentions", "link")


def described(project: Project, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """A page of the listing, with names, a way that each is written, and any entity on offer."""
    wanted = [row["link"] for row in rows]
    offers = dict(project.clusters.filter(link__in=wanted).exclude(offer="").values_list("link", "offer"))
    told = links.describe(project, [*wanted, *offers.values()])
    keys = dict(Mention.objects.filter(pk__in=[row["first"] for row in rows]).values_list("link", "key"))
    unknown = {"type": "", "description": "Not in this knowledge base"}
    return [
        {"link": link, "mentions": row["mentions"], "written": keys.get(link, "")}
        | told.get(link, unknown | {"name": link})
        | {"offer": {"id": offers[link], **told[offers[link]]} if offers.get(link) in told else None}
        for link, row in zip(wanted, rows, strict=True)
    ]


def mentions_of(project: Project, user: User, link: str) -> QuerySet[Mention]:
    own = visible(project, user).filter(link=link).select_related("layer__document__content")
    return own.order_by("key", "layer__document", "start", "pk")


@transaction.atomic
def move(project: Project, user: User, link: str, to: str, only: Collection[int] = ()) -> Relink:
    """Give a link's mentions, or `only` some, another: an entity, a cluster, NIL+ for a new one, or "" for none."""
    chosen = mentions_of(project, user, link)
    if only:
        picked = set(chosen.filter(pk__in=only).values_list("layer__document", "start", "end"))
        # The same words in other layers of the document go along, or the vote would bring the old link back.
        rows = chosen.filter(layer__document__in={place[0] for place in picked}).values_list(
            "pk", "layer__document", "start", "end"
        )
        chosen = chosen.filter(pk__in=[row[0] for row in rows if row[1:] in picked])
    first = chosen.first()
    if first is None or not link:
        raise EdlError("Those mentions have changed meanwhile. Look again.")
    if is_nil(to):
        document = first.layer.document
        surface = document.text[first.start : first.end]
        name = name_of(surface, first.type, reader_for(project, document.lang), first.translation)
        project.clusters.filter(link=to).update(moved_to="")
        to = clusters.settle(project, clusters.NEW if to == NIL else to, name)
    elif to:
        kb = knowledge.kb_if_built(project)
        to = entity.id if kb and (entity := kb.get([to]).get(to)) else to
    told = links.describe(project, [link, to])
    if to == link or (to and to not in told):
        raise EdlError("Choose another entity or cluster, from the search.")
    names = [told[own]["name"] if own in told else own or "no link" for own in (link, to)]
    label = f"{'Some mentions' if only else 'All mentions'} of {names[0]} to {'NIL · ' * is_nil(to)}{names[1]}"
    return _move(project, user, chosen, link, to, label)


def _move(project: Project, user: User, chosen: QuerySet[Mention], source: str, target: str, label: str) -> Relink:
    layers.mark_changed(project.layers.filter(pk__in=chosen.order_by().values("layer")))
    rows = list(chosen.order_by().values_list("pk", "layer", "start", "end"))
    for chunk in chunks(rows):
        Mention.objects.filter(pk__in=[row[0] for row in chunk]).update(link=target)
    project.clusters.filter(link=target).update(moved_to="")
    if is_nil(source) and not project.mentions.filter(link=source).exists():
        project.clusters.filter(link=source).update(moved_to=target)
        for own in project.cluster_names.filter(link=source) if is_nil(target) else ():
            project.cluster_names.get_or_create(link=target, block=own.block, words=own.words)
    upkeep.learned_something(project)
    told = {"author": user.username, "label": label[:300], "places": [row[1:] for row in rows]}
    return project.relinks.create(source=source, target=target, **told)


def history(project: Project, user: User) -> QuerySet[Relink]:
    return project.relinks.all() if access.sees_all(user, project) else project.relinks.filter(author=user.username)


@transaction.atomic
def undo(relink: Relink, user: User) -> Relink:
    """Those of its mentions that nobody has changed since go back."""
    project, places = relink.project, set(map(tuple, relink.places))
    get_object_or_404(history(project, user), pk=relink.pk)
    there = visible(project, user).filter(link=relink.target, layer__in={place[0] for place in places})
    ids = [pk for pk, *place in there.values_list("pk", "layer", "start", "end") if tuple(place) in places]
    if not ids:
        raise EdlError("Those mentions have all changed since, so there is nothing to undo.")
    return _move(
        project, user, Mention.objects.filter(pk__in=ids), relink.target, relink.source, f"Undo: {relink.label}"
    )


@transaction.atomic
def rename(project: Project, user: User, link: str, name: str) -> None:
    rows = (project.clusters if is_nil(link) else project.added).filter(link=link)
    if not visible(project, user).filter(link=link).exists() or not rows.update(name=name):
        raise EdlError("Only a NIL cluster or an added entity can be named.")
    layers.mark_changed(project.layers.filter(pk__in=project.mentions.filter(link=link).values("layer")))


def decline_offer(project: Project, user: User, link: str) -> None:
    """The cluster is not in this KB either."""
    if (kb := knowledge.kb_if_built(project)) and visible(project, user).filter(link=link).exists():
        project.clusters.filter(link=link).update(offer="", kb_version=kb.version)
