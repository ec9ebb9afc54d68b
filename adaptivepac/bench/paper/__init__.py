"""Reruns the experiments of both papers, and reports them beside the published figures."""
