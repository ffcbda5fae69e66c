package rig

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const s3Key, s3Secret = "flipside", "s3cret-s3cret"

// An S3 is a real SeaweedFS in a process of its own, with an empty bucket named cards.
type S3 struct {
	*Process
	client *minio.Client
}

// StartS3 runs one.
func StartS3(t testing.TB) *S3 {
	t.Helper()
	config, port := filepath.Join(t.TempDir(), "s3.json"), FreePort()
	Check(t, os.WriteFile(config, []byte(`{"identities":[{"name":"node","actions":["Admin","Read","Write","List"],
		"credentials":[{"accessKey":"`+s3Key+`","secretKey":"`+s3Secret+`"}]}]}`), 0o600))
	argv := []string{
		Need(t, "weed"), "-logtostderr", "server", "-dir=.", "-ip=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=16", "-volume.max=32",
		"-master.peers=none", "-filer.localSocket=filer.sock",
		"-s3", "-s3.config=" + config, "-s3.port=" + port, "-s3.port.iceberg=0", "-s3.localSocket=s3.sock",
	}
	for _, part := range []string{"master", "volume", "filer", "s3"} {
		grpc := FreePort()
		argv = append(argv, "-"+part+".port.grpc="+grpc)
		if part != "s3" {
			argv = append(argv, "-"+part+".port="+FreePort())
		}
		t.Cleanup(func() { _ = os.Remove("/tmp/seaweedfs-" + part + "-grpc-" + grpc + ".sock") }) // no flag moves these
	}
	addr := "127.0.0.1:" + port
	s := &S3{Run(t, addr, []string{"WEED_MASTER_VOLUME_GROWTH_COPY_1=1"}, argv...), Must(minio.New(addr, &minio.Options{Creds: credentials.NewStaticV4(s3Key, s3Secret, ""), MaxRetries: 1}))}
	Eventually(t, "the bucket is made", func() bool {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = s.client.MakeBucket(ctx, "cards", minio.MakeBucketOptions{}) // an earlier try may have made it
		exists, _ := s.client.BucketExists(ctx, "cards")
		return exists
	})
	return s
}

// Env returns the variables with which a node finds the server at an address: its own, or a proxy's.
func (s *S3) Env(addr string) []string {
	return []string{"AWS_ENDPOINT_URL_S3=", "AWS_ENDPOINT_URL=http://" + addr, "AWS_ACCESS_KEY_ID=" + s3Key, "AWS_SECRET_ACCESS_KEY=" + s3Secret, "AWS_SESSION_TOKEN="}
}

// Names lists all that the bucket holds.
func (s *S3) Names() (names []string) {
	for object := range s.client.ListObjectsIter(context.Background(), "cards", minio.ListObjectsOptions{Recursive: true}) {
		Check(s.t, object.Err)
		names = append(names, object.Key)
	}
	return names
}
