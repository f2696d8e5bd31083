"""Joining by an invitation, resetting a password by a link, and the account page."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.accounts import ChangePasswordForm, NewPasswordForm, SignUpForm
from annotator.services.team import accounts
from annotator.views.base import user_of

PASSWORD_BACKEND = "annotator.services.team.signed_in.PasswordBackend"
NEW_TOKEN_KEY = "new_token"


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The invitation's link is both the page and its one action, as Django's login page is."""
    invitation = accounts.open_invitations().filter(token=token).first()
    if invitation is None:
        return _link_is_used(request)
    form = SignUpForm(request.POST or None)
    if request.method == "POST" and request.user.is_authenticated:
        accounts.accept(invitation, user_of(request))
    elif form.is_valid():
        user = form.save(commit=False)
        accounts.accept(invitation, user)
        login(request, user, backend=PASSWORD_BACKEND)
    else:
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    return redirect(invitation.project or "home")


@login_not_required
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    reset = accounts.open_reset(token)
    if reset is None:
        return _link_is_used(request)
    form = NewPasswordForm(reset.user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "reset": reset})
    accounts.use_reset(reset, form.cleaned_data["new_password1"])
    login(request, reset.user, backend=PASSWORD_BACKEND)
    messages.success(request, "Your password is changed.")
    return redirect("home")


def _link_is_used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/used.html", status=HTTPStatus.NOT_FOUND)


@never_cache
@require_safe
def account_page(request: HttpRequest) -> HttpResponse:
    return _render_account(request, ChangePasswordForm(user_of(request)))


def _render_account(request: HttpRequest, form: ChangePasswordForm) -> HttpResponse:
    context = {"form": form, "token": request.session.pop(NEW_TOKEN_KEY, ""), "has_token": _has_token(request)}
    return render(request, "accounts/account.html", context)


def _has_token(request: HttpRequest) -> bool:
    return hasattr(request.user, "auth_token")


@never_cache
@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(user_of(request), request.POST)
    if not form.is_valid():
        return _render_account(request, form)
    had_token = _has_token(request)
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed.")
    if had_token:
        messages.success(request, "Your API token no longer works. Make another if you need one.")
    return redirect("account")


@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    # It is shown after a redirect, or reloading the page would make another and end this one.
    request.session[NEW_TOKEN_KEY] = accounts.new_api_token(user_of(request))
    return redirect("account")


@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    accounts.revoke_api_token(user_of(request))
    messages.success(request, "The token no longer works.")
    return redirect("account")
