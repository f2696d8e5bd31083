"""Small knowledge bases for tests."""

from edl_core.kb import KnowledgeBase, build_from, build_kb


def kb_of(entities, folder):
    build_kb([entities], folder)
    return KnowledgeBase(folder)


def kb_from(sources, folder, **options):
    build_from(sources, folder, **options)
    return KnowledgeBase(folder)
