"""Stands in for oc, oadm and openshift: a store of objects that are all ready at once."""
