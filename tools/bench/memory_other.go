//go:build !unix

package main

import "os"

func peakMegabytes(*os.ProcessState) int64 { return 0 }
