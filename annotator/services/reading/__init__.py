"""Glosses and translations: lexicons, the team's notes, and the glossary."""
