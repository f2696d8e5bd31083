from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache

from annotator.models import Project, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.review import stats
from annotator.services.team import accounts, members
from annotator.views.base import asked, number, page_of, posted, project_page, user_of


@never_cache
def team_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        _act(request, project)
        return redirect("team", pk) if access.role_in(request.user, pk) == Role.LEAD else redirect("home")
    wanted, counts = asked(inputs.Query, request), stats.summary_of(project)["people"]
    page = page_of(request, members.listing(project, **wanted))
    invitations = accounts.open_invitations().filter(project=project).order_by("-pk")
    return project_page(
        request,
        "team",
        project,
        page=page,
        members=[(member, counts.get(member.user.username, {}).get("documents", 0)) for member in page],
        invitations=[(own, request.build_absolute_uri(own.get_absolute_url())) for own in invitations],
        reset=request.session.pop(f"new_reset_{pk}", None),
        imported=[name for name in members.people_with_work(project) if name.endswith(members.IMPORTED)],
        usernames=members.usernames(project),
        roles=Role.values,
        **wanted,
    )


def _act(request: HttpRequest, project: Project) -> None:
    action = request.POST.get("action")
    if number(request, "withdraw"):
        accounts.withdraw(project, number(request, "withdraw"))
    elif action == "role":
        membership = members.set_role(project, **posted(inputs.MemberRole, request))
        messages.success(request, f"The role of {membership.user.username} is now {membership.role}.")
    elif action == "remove":
        members.remove(project, **posted(inputs.Member, request))
    elif action == "hand-over":
        _hand_over(request, project, **posted(inputs.HandOver, request))
    elif action == "reset":
        _offer_reset(request, project, **posted(inputs.Member, request))
    else:
        accounts.invite(project, **posted(inputs.NewInvitation, request))


def _hand_over(request: HttpRequest, project: Project, name: str, username: str) -> None:
    handed_over = members.hand_over(project, name, username)
    message = f"Documents handed over: {handed_over:,}."
    if left := members.count_documents(project, name):
        message += (
            f" Not handed over: {left:,}, because {username} has other work on {pluralize(left, 'it,them')}. "
            f"There, “{name}” still counts as another person."
        )
    messages.success(request, message)


def _offer_reset(request: HttpRequest, project: Project, username: str) -> None:
    """The link is shown after a redirect, or reloading the page would make another and end this one."""
    reset = accounts.offer_reset(user_of(request), members.member(project, username).user)
    link = request.build_absolute_uri(reset.get_absolute_url())
    request.session[f"new_reset_{project.pk}"] = {"username": username, "link": link}
