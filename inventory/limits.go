package inventory

// The limits of what is read. Input past one is refused with a problem that names it.
const (
	// MaxFileSize is in bytes, for all the files of an inventory together.
	MaxFileSize = 32 << 20
	// MaxHosts counts hosts after ranges are expanded.
	MaxHosts = 250_000
	// MaxLineLength is in bytes, for a line of an INI file.
	MaxLineLength = 1 << 20
	// MaxDefinitions counts the places where a variable is set.
	MaxDefinitions = 800_000
	// MaxGroups counts groups.
	MaxGroups = 20_000
	// MaxNesting bounds lists and dictionaries within each other, and groups within groups.
	MaxNesting = 64

	// maxItems bounds what a small file can multiply into: memberships, the variables of ranges
	// and the values behind YAML aliases.
	maxItems = 4_000_000
	// maxNames counts the different names of variables.
	maxNames = 100_000
	// maxLines counts the lines of all files.
	maxLines = 2_000_000
	// maxYAMLEntries bounds what countEntries finds in all YAML files. The parser's tree takes
	// about 400 bytes and a microsecond for each, before any other limit can be seen.
	maxYAMLEntries = 525_000
	// Aliases may make the reader visit this many nodes for each such entry, and spareVisits more.
	visitsPerEntry = 16
	spareVisits    = 200_000
	// bytesPerVisit makes a long text count as several nodes.
	bytesPerVisit = 256
	// maxJoinedLines bounds a value that is continued over several lines.
	maxJoinedLines = 2000
	// maxProblems ends the reading of a file that is no inventory at all.
	maxProblems = 1000
	// maxPatternLength is four times what DNS allows a name.
	maxPatternLength = 1024
	// maxDigits keeps the conversion of numbers, which is quadratic, quick.
	maxDigits = 4300
)
