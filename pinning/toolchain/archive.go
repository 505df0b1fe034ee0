package toolchain

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
)

// The playbooks unpack to about 50 MB.
const largestCheckout = 1 << 30

func unpackGzip(archive io.Reader, commit, dir string) error {
	plain, err := gzip.NewReader(archive)
	if err != nil {
		return fmt.Errorf("not a tar.gz archive: %w", err)
	}
	if err := unpack(plain, commit, dir); err != nil {
		return err
	}
	// gzip's checksum comes last.
	_, err = io.Copy(io.Discard, io.LimitReader(plain, largestCheckout))
	return err
}

// unpack extracts what `git archive` made of the commit, without its top folder. Nothing can land outside dir.
func unpack(archive io.Reader, commit, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	entries := tar.NewReader(io.LimitReader(archive, largestCheckout))
	header, err := entries.Next()
	if err != nil {
		return err
	}
	if stated := header.PAXRecords["comment"]; stated != commit {
		return fmt.Errorf("the archive is of commit %q, not %s", stated, commit)
	}
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = extract(root, header, entries)
		}
		if err != nil {
			return err
		}
	}
}

func extract(root *os.Root, header *tar.Header, content io.Reader) error {
	_, name, _ := strings.Cut(header.Name, "/")
	switch header.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(path.Clean(name), 0o755)
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, name)
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, header.FileInfo().Mode()&0o755)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	return nil
}
