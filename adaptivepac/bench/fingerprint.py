"""Moved to `support.fingerprint`."""

from adaptivepac.support.fingerprint import fingerprint as fingerprint
