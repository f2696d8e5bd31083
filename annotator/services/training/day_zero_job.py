"""The job that downloads the encoder and prepares the day-zero tagger. It needs torch."""

from annotator.services.jobs import runs
from annotator.services.schedule import changes
from edl_core import text
from edl_core.pretrained import encoder_setting
from edl_core.pretrained.encoder import get_encoder
from edl_core.tagging import priming


def warm_up() -> None:
    """The day-zero tagger is there only if the encoder has been downloaded."""
    if encoder_setting() and priming.folder_for(encoder_setting(), text.DEFAULT_TYPES).exists():
        get_encoder(encoder_setting()).load()


def run_day_zero(run: runs.Run) -> None:
    run.progress("Downloading the encoder, if this is its first use", 0, 0)
    if priming.labels_for(run.project.type_set):
        priming.day_zero_tagger(encoder_setting(), run.project.type_set, run.progress)
    with run.publishing():
        changes.aids_changed(run.project)
        run.finish()
