// Package watch tells of changes to the files in some folders.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Quiet is how long events must pause before they are told, since one save is often several.
const Quiet = 30 * time.Millisecond

// Watcher watches folders.
type Watcher struct{ events *fsnotify.Watcher }

// New returns a watcher of nothing yet.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events}, err
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.events.Close() } // nothing is lost if it fails

// Watch watches some folders, which are sorted, and no others. One that has gone in the meantime is passed over.
func (w *Watcher) Watch(folders []string) error {
	watched := w.events.WatchList()
	slices.Sort(watched)
	// A folder that has moved would go on being told of under its old name.
	for _, folder := range watched {
		if _, wanted := slices.BinarySearch(folders, folder); !wanted {
			_ = w.events.Remove(folder) // it may have gone
		}
	}
	for _, folder := range folders {
		if _, found := slices.BinarySearch(watched, folder); !found {
			if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot watch %s: %w", folder, err)
			}
		}
	}
	return nil
}

// Next waits for changes, and returns their paths. A path of "" means that some were lost, so anything may have changed.
func (w *Watcher) Next(ctx context.Context) (changed []string, err error) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-settled:
			slices.Sort(changed)
			return slices.Compact(changed), nil
		case event := <-w.events.Events:
			changed, settled = append(changed, event.Name), time.After(Quiet)
		case <-w.events.Errors:
			changed, settled = append(changed, ""), time.After(Quiet)
		}
	}
}
