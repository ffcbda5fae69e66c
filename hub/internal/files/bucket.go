package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
	"golang.org/x/sync/errgroup"
)

const putsAtOnce = 16

type bucket struct {
	client       *minio.Client
	name, prefix string
}

// openBucket takes BUCKET/PREFIX, and the rest from the variables that AWS's own tools read.
func openBucket(place string) (Files, error) {
	name, prefix, _ := strings.Cut(place, "/")
	if s3utils.CheckValidBucketName(name) != nil { // which may be a key, so it isn't repeated
		return nil, errors.New("the files' address should look like s3://BUCKET/PREFIX, with keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	own := cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"))
	endpoint, err := url.Parse(cmp.Or(own, "https://s3.amazonaws.com"))
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Host == "" || strings.Trim(endpoint.Path, "/") != "" {
		return nil, errors.New("AWS_ENDPOINT_URL should look like https://s3.example.org")
	}
	keys := []credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}}
	if own == "" { // only AWS knows a machine's role
		keys = append(keys, &credentials.IAM{})
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds: credentials.NewChainCredentials(keys), Secure: endpoint.Scheme == "https",
		Region: cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")), MaxRetries: 2,
	})
	if err != nil {
		return nil, fmt.Errorf("AWS_ENDPOINT_URL: %w", err)
	}
	return &bucket{client, name, strings.Trim(prefix, "/")}, nil
}

func (b *bucket) Put(ctx context.Context, files ...File) []error {
	// One plain request with an MD5 is what every S3 server takes.
	options := minio.PutObjectOptions{DisableMultipart: true, SendContentMd5: true, DisableContentSha256: true}
	errs := make([]error, len(files))
	var puts errgroup.Group
	puts.SetLimit(putsAtOnce)
	for i, file := range files {
		puts.Go(func() error {
			_, errs[i] = b.client.PutObject(ctx, b.name, path.Join(b.prefix, file.Name), bytes.NewReader(file.Content), int64(len(file.Content)), options)
			return nil
		})
	}
	_ = puts.Wait() // each error is in its place
	return errs
}

func (b *bucket) Get(ctx context.Context, name string) ([]byte, error) {
	object, _, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, path.Join(b.prefix, name), minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, fs.ErrNotExist
	}
	if err != nil {
		return nil, err
	}
	defer object.Close()
	return io.ReadAll(object)
}

func (b *bucket) Delete(ctx context.Context, name string) error {
	err := b.client.RemoveObject(ctx, b.name, path.Join(b.prefix, name), minio.RemoveObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey { // Google's answer, where others say 204
		return nil
	}
	return err
}

func (b *bucket) Walk(ctx context.Context, kind Kind, visit func(File) error) error {
	prefix := path.Join(b.prefix, string(kind)) + "/"
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: prefix, Recursive: true}) {
		err := object.Err
		if err == nil {
			err = visit(File{Name: string(kind) + "/" + strings.TrimPrefix(object.Key, prefix), Written: object.LastModified})
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Check reads, and doesn't write, as some servers make a bucket for any name that is written to.
func (b *bucket) Check(ctx context.Context) error {
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix, MaxKeys: 1}) {
		if object.Err != nil {
			return fmt.Errorf("bucket %s: %w", b.name, object.Err)
		}
		break
	}
	return ctx.Err()
}
