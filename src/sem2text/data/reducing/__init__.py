"""The steps that turn an ERG graph into a DRS in the manner of the PMB."""
