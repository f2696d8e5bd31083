"""The Team tab: invitations, the members and their roles, and handing imported work over."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.team import HandOverForm, InvitationChoice, InvitationForm, MemberChoice, RoleForm
from annotator.models import Project, Role
from annotator.services import access
from annotator.services.review import stats
from annotator.services.team import accounts, members
from annotator.views.base import page_of, render_tab, user_of


@never_cache
@require_safe
def team_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    query = SearchForm(request.GET).values()["q"]
    page = page_of(request, members.listing(project, query))
    finished = {name: counts.get("documents", 0) for name, counts in stats.summary_of(project)["people"].items()}
    invitations = accounts.open_invitations().filter(project=project).order_by("-pk")
    context = {
        "q": query,
        "page": page,
        "members": [(member, finished.get(member.user.username, 0)) for member in page],
        "roles": Role.values,
        "invitations": [
            (invitation, request.build_absolute_uri(invitation.get_absolute_url())) for invitation in invitations
        ],
        "reset": request.session.pop(_reset_key(project), None),
        "imported": [name for name in members.people_with_work(project) if name.endswith(members.IMPORTED)],
        "usernames": members.usernames(project),
    }
    return render_tab(request, project, "team", context)


@require_POST
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    accounts.invite(project, **checked(InvitationForm(request.POST)))
    return redirect("team", pk)


@require_POST
def withdraw_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    """One that was used or withdrawn meanwhile is no error: the page shows how things stand."""
    project = access.get_project(request.user, pk, Role.LEAD)
    accounts.withdraw(project, checked(InvitationChoice(request.POST))["invitation"])
    return redirect("team", pk)


@require_POST
def set_role(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    membership = members.set_role(project, **checked(RoleForm(request.POST)))
    messages.success(request, f"The role of {membership.user.username} is now {membership.role}.")
    return _back_if_still_lead(request, project)


@require_POST
def remove_member(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    members.remove(project, **checked(MemberChoice(request.POST)))
    return _back_if_still_lead(request, project)


def _back_if_still_lead(request: HttpRequest, project: Project) -> HttpResponse:
    if access.role_in(request.user, project.pk) == Role.LEAD:
        return redirect("team", project.pk)
    return redirect("home")


@require_POST
def make_password_link(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    username = checked(MemberChoice(request.POST))["username"]
    reset = accounts.offer_reset(user_of(request), members.member(project, username).user)
    link = request.build_absolute_uri(reset.get_absolute_url())
    # It is shown after a redirect, or reloading the page would make another and end this one.
    request.session[_reset_key(project)] = {"username": username, "link": link}
    return redirect("team", pk)


def _reset_key(project: Project) -> str:
    return f"new_reset_{project.pk}"


@require_POST
def hand_over(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    chosen = checked(HandOverForm(request.POST))
    imported_name = chosen["name"]
    username = chosen["username"]
    handed_over = members.hand_over(project, imported_name, username)
    message = f"Documents handed over: {handed_over:,}."
    if left := members.count_documents(project, imported_name):
        message += (
            f" Not handed over: {left:,}, because {username} has other work on {pluralize(left, 'it,them')}. "
            f"There, “{imported_name}” still counts as another person."
        )
    messages.success(request, message)
    return redirect("team", pk)
