package inventory

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// readInventory chooses the syntax as Ansible does: YAML if the name allows it and the text is a mapping, else INI.
func (b *builder) readInventory(file *File) {
	if !b.isText(file) {
		return
	}
	if strings.HasPrefix(file.Text, "#!") || strings.HasPrefix(file.Text, "\x7fELF") {
		b.skip(file, "this is a dynamic inventory script, which originate never runs", staticCopyFix)
		return
	}
	mayBeYAML, looksYAML := guessSyntax(file)
	if !countsAsYAML(file) && (!mayBeYAML || countEntries(file.Text) > maxYAMLEntries) {
		b.readINI(file)
		return
	}
	doc, problem := b.parseYAML(file)
	switch {
	case problem == nil && doc.isMapping():
		if file.Syntax = YAML; !mayBeYAML {
			b.report(Problem{ID: ProblemYAMLStructure, Pos: Pos{File: file}, Refused: true,
				Cause: "this file is YAML, but Ansible reads a file with this extension as INI", Fix: "Rename it to end in .yml."})
		}
		if !countsAsYAML(file) {
			b.countYAML(file)
		}
		doc.read((*yamlFile).readGroups)
	case problem != nil && (looksYAML && mayBeYAML || problem.ID == ProblemLimit):
		file.Syntax = YAML
		b.report(*problem)
	case problem == nil && mayBeYAML && doc.isSequence():
		file.Syntax = YAML
		b.report(Problem{ID: ProblemYAMLStructure, Pos: doc.pos(doc.root), Refused: true, unread: true,
			Cause: "this file is a YAML list, such as a playbook, and not a mapping of groups", Fix: "Name the inventory file."})
	default:
		b.readINI(file)
	}
}

// guessSyntax goes by a file's name for what Ansible may try, and by its first statement for what was meant.
func guessSyntax(file *File) (mayBeYAML, looksYAML bool) {
	first := firstStatement(file)
	return slices.Contains(yamlExtensions, filepath.Ext(file.Name)) && !strings.HasPrefix(first, "["),
		strings.HasPrefix(first, "---") || strings.HasPrefix(first, "{") || yamlKeyLine(first)
}

// countsAsYAML decides which limits on size a file is held to. One without an extension is mostly INI.
func countsAsYAML(file *File) bool {
	if file.VarsOnly {
		return true
	}
	mayBeYAML, looksYAML := guessSyntax(file)
	word, _, _ := strings.Cut(firstStatement(file), " ")
	return looksYAML || mayBeYAML && (filepath.Ext(file.Name) != "" || strings.HasSuffix(word, ":"))
}

const staticCopyFix = "Save what it gives with 'ansible-inventory --list --yaml', and check that."

func yamlKeyLine(line string) bool {
	key, rest, found := strings.Cut(line, ":")
	return found && isGroupName(key) && isCommentOrEmpty(rest)
}

func firstStatement(file *File) string {
	for s := newScanner(file, true); !s.done(); {
		if text := strings.TrimPrefix(s.take().text, byteOrderMark); !isBlankOrComment(text) && !strings.HasPrefix(text, fence) {
			return text
		}
	}
	return ""
}

// isText reports whether reading goes on, and the file is text that can be read.
func (b *builder) isText(file *File) bool {
	whole := Pos{File: file}
	switch {
	case b.stopped:
	case strings.HasPrefix(file.Text, "$ANSIBLE_VAULT;"):
		b.skip(file, "this file is encrypted with Ansible Vault, so what it defines is not checked", "To have it checked, encrypt only its secrets, with 'ansible-vault encrypt_string'.")
	case strings.HasPrefix(file.Text, "\xff\xfe") || strings.HasPrefix(file.Text, "\xfe\xff"):
		p := Problem{ID: ProblemEncoding, Pos: whole, Refused: true, unread: true, Cause: "this file is UTF-16, and Ansible reads only UTF-8", Fix: "Save it as UTF-8."}
		if text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(file.Text); err == nil {
			p.Edits = []Edit{{file, 0, len(file.Text), text}}
		}
		b.report(p)
	case strings.Contains(file.Text, "\x00") && !strings.HasPrefix(file.Text, "\x7fELF"):
		b.report(Problem{ID: ProblemEncoding, Pos: whole, Refused: true, unread: true,
			Cause: "this file is not UTF-8 text: it has NUL bytes", Fix: "Check that this is the right file, and save it as plain text in UTF-8."})
	default:
		return true
	}
	return false
}

func (b *builder) skip(file *File, cause, fix string) {
	b.report(Problem{ID: ProblemNotRead, Pos: Pos{File: file}, Cause: cause, Fix: fix, unread: true})
}

// readVarsFile reads a YAML file of variables, and hands each to set.
func (b *builder) readVarsFile(file *File, set func(*Var)) {
	if !b.isText(file) {
		return
	}
	doc, problem := b.parseYAML(file)
	_, isINI := assignedName(firstStatement(file), "=")
	switch {
	case problem == nil && (doc.isMapping() || doc.isEmpty()):
		doc.read(func(d *yamlFile) { d.readVars(d.root, set) })
	case problem != nil && !isINI:
		b.report(*problem)
	default:
		b.report(Problem{ID: ProblemYAMLStructure, Pos: Pos{File: file}, Refused: true, unread: true,
			Cause: "a file of variables must be a YAML mapping, and this is not one",
			Fix:   "Write each variable as name: value, with a colon and a space, and not as name=value."})
	}
}
