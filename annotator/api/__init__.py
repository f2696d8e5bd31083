"""The REST API. The room uses it too, with its session in place of a token.

To add a call, write a view with its `roles`, give it serializers in annotator/serializers, and list it in urls.py.
"""
