package inventory

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// readInventory chooses the syntax as Ansible does: YAML if the name allows it and the text is a mapping, else INI.
func (b *builder) readInventory(file *File) {
	if b.revise(file); !b.admit(file) {
		return
	}
	if strings.HasPrefix(file.Text, "#!") || strings.HasPrefix(file.Text, "\x7fELF") {
		b.skip(file, "this is a dynamic inventory script, which originate never runs", staticCopyFix)
		return
	}
	first := firstStatement(file)
	mayBeYAML := slices.Contains(yamlExtensions, filepath.Ext(file.Name))
	looksYAML := strings.HasPrefix(first, "---") || strings.HasPrefix(first, "{") || yamlKeyLine(first)
	if strings.HasPrefix(first, "[") || !mayBeYAML && !looksYAML {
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
		b.report(doc.pasted...)
		doc.readGroups()
	case problem != nil && looksYAML && mayBeYAML:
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

// admit lists a file, and reports whether it is text that can be read.
func (b *builder) admit(file *File) bool {
	whole := Pos{File: file}
	b.Files = append(b.Files, file)
	switch {
	case len(file.Text) > MaxFileSize:
		file.Text = ""
		b.stop(whole, "%d MiB for a file", MaxFileSize>>20)
	case countLines(file.Text) > maxLines:
		b.stop(whole, "%d lines", maxLines)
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
		return !b.stopped
	}
	return false
}

func countLines(text string) int {
	most := 0 // not the sum, in which CRLF would count thrice
	for _, ending := range lineEndings {
		most = max(most, strings.Count(text, ending))
	}
	return most
}

func (b *builder) skip(file *File, cause, fix string) {
	b.report(Problem{ID: ProblemNotRead, Pos: Pos{File: file}, Cause: cause, Fix: fix, unread: true})
}

// varsReader returns the reader of a YAML file of variables, which hands each to set.
func (b *builder) varsReader(set func(*Var)) func(*File) {
	return func(file *File) {
		b.revise(file)
		if file.Syntax, file.VarsOnly = YAML, true; !b.admit(file) {
			return
		}
		doc, problem := b.parseYAML(file)
		_, isINI := assignedName(firstStatement(file), "=")
		switch {
		case problem == nil && (doc.isMapping() || doc.isEmpty()):
			b.report(doc.pasted...)
			doc.readVars(doc.root, set)
		case problem != nil && !isINI:
			b.report(*problem)
		default:
			b.report(Problem{ID: ProblemYAMLStructure, Pos: Pos{File: file}, Refused: true, unread: true,
				Cause: "a file of variables must be a YAML mapping, and this is not one",
				Fix:   "Write each variable as name: value, with a colon and a space, and not as name=value."})
		}
	}
}
