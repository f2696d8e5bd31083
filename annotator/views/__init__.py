"""The server-rendered pages: one module for each tab, named as the screen names it.

A page answers only GET. Each thing that a person can do on it has an address and a view of its own, which answers only
POST and then redirects. If the form is invalid or a service refuses it, the view shows the page again, with the reason
and with what was typed. A view whose form is only a button leaves a refusal to `PageMiddleware`.
"""
