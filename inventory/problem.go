package inventory

import "originate/internal/finding"

// Problem is one mistake in the way that a file is written.
type Problem struct {
	// ID is one of those that ProblemDocs describes.
	ID string
	Pos
	// Cause and Fix name groups, hosts and variables, but quote no value.
	Cause string
	Fix   string
	// Refused is set where Ansible rejects the file. Otherwise it goes on with something that was not meant.
	Refused bool
	// Edits mend the problem. They are given only where there is one right answer.
	Edits []Edit

	unread  bool // something is missing from what was read
	repeats bool // the line before has the same mistake
}

// The ids of problems.
const (
	ProblemByteOrderMark  = "byte-order-mark"
	ProblemEncoding       = "file-encoding"
	ProblemSmartQuotes    = "smart-quotes"
	ProblemInvisible      = "invisible-character"
	ProblemFence          = "markdown-fence"
	ProblemSectionHeader  = "bad-section-header"
	ProblemContinuedLine  = "continued-line"
	ProblemYAMLStyle      = "colon-for-equals"
	ProblemVariableLine   = "bad-variable-line"
	ProblemHostLine       = "bad-host-line"
	ProblemOpenQuote      = "unclosed-quote"
	ProblemHostPattern    = "bad-host-range"
	ProblemVariableAsHost = "variable-among-hosts"
	ProblemChildLine      = "bad-children-line"
	ProblemUndefinedGroup = "undefined-group"
	ProblemGroupLoop      = "group-loop"
	ProblemValue          = "unreadable-value"
	ProblemYAMLSyntax     = "yaml-syntax"
	ProblemYAMLStructure  = "yaml-structure"
	ProblemVersions       = "ansible-versions-differ"
	ProblemNotRead        = "file-not-read"
	ProblemLimit          = "inventory-too-large"
)

// ProblemDocs describes every id that a Problem can have.
func ProblemDocs() []finding.Doc {
	doc := func(id, summary, detail string) finding.Doc {
		return finding.Doc{ID: id, Severity: finding.Error, Summary: summary, Detail: detail}
	}
	return []finding.Doc{
		doc(ProblemByteOrderMark, "The file starts with a byte order mark",
			"Some Windows editors put three invisible bytes first. Ansible reads them as part of the first line, which then is an invalid section header or a host without a name. Save as UTF-8 without a byte order mark."),
		doc(ProblemEncoding, "The file is not UTF-8 text",
			"Ansible reads an INI inventory as UTF-8 and allows other bytes only in comments that start in the first column. PowerShell's > writes UTF-16, and older editors write Windows-1252."),
		doc(ProblemSmartQuotes, "Typographic quotes stand where plain ones belong",
			"Web pages and word processors replace ' and \" with curly quotes. Ansible treats those as letters: they stay in the value, and a list or dictionary becomes a string."),
		doc(ProblemInvisible, "A line holds an invisible character",
			"Text pasted from a web page often has no-break or zero-width spaces. Ansible does not split words at them, so they end up inside a name or a value."),
		doc(ProblemFence, "A Markdown code fence was pasted with the text",
			"Three backticks mark code on a web page or in a chat. Ansible takes such a line for a host, or refuses the file."),
		doc(ProblemSectionHeader, "A section header is malformed",
			"A header is [group], [group:vars] or [group:children], with no spaces inside and nothing but a # comment after it."),
		doc(ProblemContinuedLine, "A value or host line runs over several lines",
			"An INI inventory has no line continuation, with or without a backslash. Keep the value on one line, or move it to a YAML file in group_vars."),
		doc(ProblemYAMLStyle, "A variable is written as name: value",
			"That is YAML's form. An INI inventory needs name=value."),
		doc(ProblemVariableLine, "A line in a vars section is not name=value",
			"Every line up to the next header belongs to the vars section. Usually a comment has lost its #, or hosts have lost their [group] header."),
		doc(ProblemHostLine, "A host line has a word that is not name=value",
			"Ansible splits a host line at spaces, as a shell does. There may be no space around an =, and a value with spaces, a dictionary above all, needs double quotes around it."),
		doc(ProblemOpenQuote, "A quote on a host line is never closed",
			"Ansible splits a host line as a shell does, so its quotes must pair up."),
		doc(ProblemHostPattern, "A host name or range cannot be expanded",
			"A range is written node[1:3], node[01:12] or node[a:c], with a colon. One that runs backwards stands for no hosts."),
		doc(ProblemVariableAsHost, "A variable stands where a host belongs",
			"In a [group] section Ansible takes the first word of each line as a host name, even if it has an = in it, and the variable is never set."),
		doc(ProblemChildLine, "A line in a children section is not a group name",
			"A [group:children] section holds one group name on each line. Hosts belong in [group] and variables in [group:vars]."),
		doc(ProblemUndefinedGroup, "A group is used but never declared",
			"A group that has a vars section or is listed as a child needs its own [group] or [group:children] section, which may be empty. Names are case-sensitive."),
		doc(ProblemGroupLoop, "A group contains itself",
			"Following the children of a group must never lead back to it."),
		doc(ProblemValue, "A value makes Ansible's parser fail",
			"Ansible evaluates each value as a Python literal, and gives up on the file when one is well formed but impossible, or when a group's priority is not a number."),
		doc(ProblemYAMLSyntax, "A YAML file cannot be parsed",
			"The usual causes are a tab in the indentation, a missing space after a colon, and a value that starts with {{ but has no quotes."),
		doc(ProblemYAMLStructure, "A YAML file has the wrong shape",
			"A YAML inventory maps group names to hosts, vars and children, each of which is a mapping and not a list. A file in group_vars or host_vars maps names to values, written name: value."),
		{ID: ProblemVersions, Severity: finding.Warning, Summary: "The result depends on which Ansible or Python reads it",
			Detail: "Ansible on Python 3.6 works out 30000-32767 as a subtraction, and only Python 2 reads 0755 as octal. Ansible 2.9 merges two dictionaries given for the same variable of one host or group, where 2.7 keeps the last, and allows an empty hosts: or vars: in YAML, where 2.7 does not. originate goes by Ansible 2.7 on Python 2.7."},
		{ID: ProblemNotRead, Severity: finding.Warning, Summary: "A script or encrypted file was not read",
			Detail: "originate never runs a dynamic inventory and never decrypts a vault, so what they define is not checked. `ansible-inventory --list --yaml` writes a static copy that can be."},
		doc(ProblemLimit, "The inventory is past a limit",
			"The limits are far above any real cluster, so the usual cause is a mistyped range or the wrong file. docs/inventories.md lists them."),
	}
}
