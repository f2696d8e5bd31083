"""The job that translates the documents which people are about to read. It needs torch."""

from annotator.models import Content
from annotator.services.jobs import runs
from annotator.services.schedule import prefetch
from edl_core.pretrained.translator import get_translator


def run_translate(run: runs.Run) -> None:
    run.progress("Loading the translation model", 0, 0)
    while (name := (project := run.project).translation_model) and (document := prefetch.next_to_translate(project)):
        translator = get_translator(name)
        sentences = [document.text[start:end] for start, end in document.sentence_spans()]
        english = translator.translate(sentences, document.lang, run.progress)
        with run.publishing():
            wanted = Content.objects.filter(document=document, document__project__translation_model=name)
            wanted.update(machine_translation=english)
