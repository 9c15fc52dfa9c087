//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// restoreOwner gives a file that has been replaced back to its owner, as when root fixes it in a container.
func restoreOwner(path string, before fs.FileInfo) {
	if stat, ok := before.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid)) // only root may give a file away
	}
}
