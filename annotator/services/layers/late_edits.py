"""An edit may have been made before a rename, a merge or a change of KB. It follows what has moved."""

from functools import cache

from django.db.models import QuerySet

from annotator.models import AddedEntity, Layer, Project, Relink
from annotator.services.kb import former_ids
from annotator.services.layers.slots import Change, MentionValue, Value
from annotator.services.linking import nil_clusters
from edl_core.errors import EdlError
from edl_core.text import NIL, is_nil

_UNSETTLED = (NIL, nil_clusters.NEW)
"""A browser that is offline cannot know which cluster its NIL will have joined."""


class Follower:
    """For one edit, inside its transaction. It writes nothing."""

    def __init__(self, project: Project, kb_switches: int | None, renames_seen: int | None) -> None:
        if kb_switches is not None and kb_switches > project.kb_switches:
            raise EdlError("This edit names a knowledge base that the project has not had. Reload the page.")
        self.project = project
        self.dormant: dict[str, AddedEntity] = {}
        """The entities that the edit brings back."""
        self._kb_switches = kb_switches
        self._renames_seen = renames_seen
        self._meaning = cache(self._meaning_of)

    def still_holds(self, layer: Layer, change: Change, held: Value) -> bool:
        """Whether the slot holds the change's `before`, or what that has become."""
        before = change.before
        if not (isinstance(held, MentionValue) and isinstance(before, MentionValue)):
            return held == before
        return (
            _has_same_details(held, before)
            and held.type in self._later_names(before.type)
            and (self._is_same_link(held.link, before.link) or self._was_relinked(layer, change, held.link))
        )

    def after(self, change: Change, held: Value) -> Value:
        """The change's `after` in present terms. `held` is what its `before` has become, if that is still there."""
        before = change.before
        after = change.after
        if not isinstance(after, MentionValue):
            return after
        type = self.project.current_type(after.type, self._renames_seen)
        if isinstance(before, MentionValue) and isinstance(held, MentionValue):
            # What the edit leaves alone stays as it is.
            if after.type == before.type:
                type = held.type
            if after.link == before.link:
                return after.model_copy(update={"type": type, "link": held.link})
        return after.model_copy(update={"type": type, "link": self._present_link(after.link)})

    def is_done(self, held: Value, after: Value) -> bool:
        """Whether the slot already holds a value that `after` gave."""
        if not (isinstance(held, MentionValue) and isinstance(after, MentionValue)):
            return held == after
        has_link = held.link == after.link or (after.link in _UNSETTLED and is_nil(held.link))
        return has_link and held.type == after.type and _has_same_details(held, after)

    def _later_names(self, type: str) -> set[str]:
        if self._renames_seen is not None:
            return {type, self.project.current_type(type, self._renames_seen)}
        moments = range(len(self.project.type_renames) + 1)
        return {type, *(self.project.current_type(type, renames_seen) for renames_seen in moments)}

    def _meaning_of(self, link: str) -> former_ids.Meaning | None:
        if not is_nil(link):
            return former_ids.meaning(self.project, link, self._kb_switches)
        moved_to = nil_clusters.follow(self.project, [link]).get(link)
        if moved_to is None:
            return None
        return former_ids.Meaning(moved_to) if is_nil(moved_to) else former_ids.meaning(self.project, moved_to)

    def _present_link(self, link: str | None) -> str | None:
        if link is None or link in _UNSETTLED:
            return link
        meaning = self._meaning(link)
        if meaning is None and is_nil(link):
            raise EdlError(f"{link} is not one of this project's NIL clusters.")
        if meaning is None:
            raise EdlError(f"This project has no entity with the id {link}. Search for it, or add it.")
        if meaning.dormant:
            self.dormant[meaning.link] = meaning.dormant
        return meaning.link

    def _is_same_link(self, held: str | None, expected: str | None) -> bool:
        if held == expected:
            return True
        if expected in _UNSETTLED:
            return is_nil(held)
        return held is not None and held in self._later_links(expected)

    def _later_links(self, link: str | None) -> set[str]:
        if link is None:
            return set()
        meaning = self._meaning(link)
        links = {meaning.link} if meaning else set()
        if self._kb_switches is None:
            links.update(self.project.former_ids.filter(link=link).values_list("moved_to", flat=True))
        return links

    def _was_relinked(self, layer: Layer, change: Change, held: str | None) -> bool:
        """Whether this very mention was moved there on the entities page, though others may have stayed."""
        assert isinstance(change.before, MentionValue)
        expected = change.before.link
        if expected is None:
            return False
        place = [layer.pk, *change.span]
        moves = self.project.relinks.filter(kind=Relink.Kind.MOVE).order_by("-pk")
        sources = self._later_links(expected)
        if is_nil(expected):
            sources.add(expected)
        link = held or ""
        while move := _latest_move_of(place, moves.filter(target=link)):
            if move.source in sources:
                return True
            link = move.source
            moves = moves.filter(pk__lt=move.pk)
        return False


def _latest_move_of(place: list[int], moves: QuerySet[Relink]) -> Relink | None:
    return next((move for move in moves.iterator() if place in move.places), None)


def _has_same_details(first: MentionValue, second: MentionValue) -> bool:
    return (first.mention_type, first.translation) == (second.mention_type, second.translation)
