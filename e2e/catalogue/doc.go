// Package catalogue tests the linter's catalogue of failures against the
// standard library, on Linux. The linter says "never" on the strength of it.
//
// Each entry is compared with real errors. Each listed call is made to fail in
// many ways: it must give all its witnesses, and nothing that its set lacks.
package catalogue
