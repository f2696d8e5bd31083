"""How the work is going, and how good it is: the dashboard and the scores."""

from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.job_kinds import JobKind
from annotator.models import Role, Score
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.reading.readers import reader_for
from annotator.services.review import dashboard, scores, stats
from annotator.services.schedule import status
from annotator.views import plots
from annotator.views.base import asked, live_page, page_of, posted, project_page, user_of
from edl_core.scoring import MEASURES, NERC

BREAKDOWNS = {"type": "Type", "mention_type": "NAM or NOM", "lang": "Language", "genre": "Genre"}
MEASURES_OF_PARTS = ("NER", "NERC", "NERLC", "NELC", "NENC", "CEAFm")


def dashboard_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    figures = dashboard.figures(stats.summary_of(project))
    finished = figures["finished"]
    form = "%d %b" if finished and finished[-1][0] - finished[0][0] > 3 * 86400 else "%a %H:%M"
    pairs = {"With suggestions": figures["agreement"], "Blind": figures["blind_agreement"]}
    types = [type for type in project.types if any(type in pair["types"] for own in pairs.values() for pair in own)]
    return live_page(
        request,
        "dashboard",
        project,
        list(status.active_jobs(project).filter(kind=JobKind.STATS)),
        figures["made_at"],
        project.live_model_id,
        **figures,
        documents=lambda: stats.to_annotate(project),
        fastest=max([1, *(person["pace"] or 0 for person in figures["people"])]),
        types=types,
        pairs={
            title: [(pair, [pair["all"], *map(pair["types"].get, types), pair["links"]]) for pair in own]
            for title, own in pairs.items()
        },
        progress=plots.line(
            finished, "UTC", "Documents finished", 0, lambda at: datetime.fromtimestamp(at, UTC).strftime(form)
        ),
        corrected=plots.line(figures["corrections"], "Documents annotated, in order", "Corrections per 100 names"),
        curve=lambda: plots.learning_curve(project),
    )


def score_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        scores.request_score(project, user_of(request), **posted(inputs.Scoring, request))
        return redirect("scores", pk)
    wanted = asked(inputs.Query, request)
    page = page_of(request, project.scores.filter(system__icontains=wanted["q"]).defer("errors"), 20)
    told = {"gold": project.documents.filter(is_gold=True).count, "systems": lambda: scores.systems(project)}
    return live_page(
        request, "scores", project, status.jobs_to_show(project, JobKind.SCORE), page=page, **told, **wanted
    )


def score(request: HttpRequest, pk: int) -> HttpResponse:
    score = access.get_row(Score, request.user, pk, Role.LEAD)
    wanted = asked(inputs.Query, request)
    names = [name for name, measure in MEASURES.items() if score.has_links or not measure.needs_links]
    columns = [name for name in names if MEASURES[name].title in MEASURES_OF_PARTS]
    parts = []
    for breakdown, title in BREAKDOWNS.items():
        for value, counts in score.results[NERC][breakdown].items():
            fscores = [scores.fscore_of_part(score, name, breakdown, value) for name in columns]
            parts.append((title, value, counts["gold"], fscores))
    reader = reader_for(score.project, score.project.lang)
    page = page_of(request, scores.errors_of(score, **wanted))
    errors = [
        error | {"roman": reader.roman(error["text"]), "system_roman": reader.roman(error["system_text"])}
        for error in page
    ]
    return project_page(
        request,
        "score",
        score.project,
        tab_name="scores",
        score=score,
        measures=[(MEASURES[name].title, name, scores.figures_of(score, name)) for name in names],
        columns=[MEASURES[name].title for name in columns],
        parts=parts,
        page=page,
        errors=errors,
        **wanted,
    )
