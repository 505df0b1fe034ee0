package assets

import _ "embed" // for go:embed

// ImportProbe is a Python program that reports its interpreter and tries the imports named as arguments.
//
//go:embed imports.py
var ImportProbe string
