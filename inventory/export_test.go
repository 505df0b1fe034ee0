package inventory

// AwkwardTexts gives the tests that run Ansible the INI files of the others.
func AwkwardTexts() []string {
	texts := append([]string{}, soundTexts...)
	for _, c := range mistakes {
		texts = append(texts, c.text)
	}
	return texts
}

// AwkwardYAML is AwkwardTexts for YAML.
func AwkwardYAML() []string {
	texts := []string{editableYAML}
	for _, c := range yamlMistakes {
		texts = append(texts, c.text)
	}
	return texts
}
