"""Limits that several parts of the app share."""

NAME_LENGTH = 300
"""The most characters that are stored of a name, its lookup key, its English or its description."""
ID_LENGTH = 200
"""The most characters in an entity's id."""
IDS_PER_QUERY = 900
"""Some builds of SQLite take no more than 999 parameters in one query."""
MAX_ROW_ID = 2**63 - 1
MAX_COUNTER = 2**31 - 1

# What people type, in a page's form and in a call of the API alike.
MAX_QUERY_LENGTH = 300
MAX_ANSWER_LENGTH = 2000
MAX_PRESET_NAME_LENGTH = 50
MAX_TOPIC_NUMBER = 1000
