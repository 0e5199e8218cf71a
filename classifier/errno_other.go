//go:build !unix

package classifier

var unixErrnos []errnoRule
