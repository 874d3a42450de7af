"""Is a regression between time series real?"""
