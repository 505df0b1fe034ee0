// Package assets embeds originate's data files. Each is declared in a file of its own.
package assets
