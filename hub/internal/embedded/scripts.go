package embedded

import (
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
)

// miniredis builds an interpreter for each run of a script, which costs far more than the script does. This one is built
// once. So a script must set no global, which Redis forbids anyway.

// maxStack is how many values a script can unpack at once, as in Redis.
const maxStack = 8000

type interpreter struct {
	*lua.LState
	// compiled has each script that has been sent, by its SHA-1.
	compiled map[string]*lua.LFunction
	// statuses has a table for each of the few that commands answer with, as a table is dear. No script changes one.
	statuses map[server.Simple]*lua.LTable
	// words is the memory for one command after another.
	words []string
}

func newInterpreter(run func([]string) (any, error)) *interpreter {
	in := &interpreter{
		LState:   lua.NewState(lua.Options{SkipOpenLibs: true, RegistrySize: maxStack}),
		compiled: map[string]*lua.LFunction{}, statuses: map[server.Simple]*lua.LTable{},
	}
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		in.Push(in.NewFunction(open))
		in.Call(0, 0)
	}
	in.SetGlobal("redis", in.SetFuncs(in.NewTable(), map[string]lua.LGFunction{
		"call":  func(*lua.LState) int { return in.call(run, false) },
		"pcall": func(*lua.LState) int { return in.call(run, true) },
	}))
	return in
}

// evaluate answers EVAL and EVALSHA.
func (s *Server) evaluate(command []string) (any, error) {
	if len(command) < 3 {
		return nil, errArguments
	}
	keys, err := strconv.Atoi(command[2])
	if err != nil || keys < 0 || keys > len(command)-3 {
		return nil, errArguments
	}
	hash := command[1]
	if strings.EqualFold(command[0], "EVAL") {
		hash, err = s.lua.compile(command[1])
	}
	if err != nil {
		return nil, err
	}
	return s.lua.run(hash, command[3:3+keys], command[3+keys:])
}

func (in *interpreter) compile(text string) (hash string, err error) {
	sum := sha1.Sum([]byte(text))
	script, err := in.LoadString(text)
	if err != nil {
		return "", fmt.Errorf("ERR Error compiling script: %w", err)
	}
	hash = hex.EncodeToString(sum[:])
	in.compiled[hash] = script
	return hash, nil
}

func (in *interpreter) run(hash string, keys, args []string) (any, error) {
	script := in.compiled[hash]
	if script == nil {
		return nil, errors.New("NOSCRIPT no script has that hash")
	}
	in.setList("KEYS", keys)
	in.setList("ARGV", args)
	defer in.SetTop(0)
	in.Push(script)
	if err := in.PCall(0, 1, nil); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // without the stack
		return nil, errors.New("ERR Error running script: " + cause)
	}
	return fromLua(in.Get(1))
}

func (in *interpreter) setList(global string, words []string) {
	list := in.CreateTable(len(words), 0)
	for _, word := range words {
		list.Append(lua.LString(word))
	}
	in.SetGlobal(global, list)
}

// call is redis.call, or with caught redis.pcall.
func (in *interpreter) call(run func([]string) (any, error), caught bool) int {
	in.words = in.words[:0]
	for i := range in.GetTop() {
		in.words = append(in.words, in.CheckString(i+1))
	}
	switch reply, err := run(in.words); {
	case err == nil:
		in.Push(in.toLua(reply))
	case caught:
		in.Push(in.tagged("err", err.Error()))
	default:
		in.RaiseError("%s", err)
	}
	return 1
}

func (in *interpreter) tagged(field, text string) *lua.LTable {
	table := in.CreateTable(0, 1)
	table.RawSetString(field, lua.LString(text))
	return table
}

func (in *interpreter) toLua(reply any) lua.LValue {
	switch reply := reply.(type) {
	case string:
		return lua.LString(reply)
	case int64:
		return lua.LNumber(reply)
	case server.Simple:
		if in.statuses[reply] == nil {
			in.statuses[reply] = in.tagged("ok", string(reply))
		}
		return in.statuses[reply]
	case []any:
		list := in.CreateTable(len(reply), 0)
		for _, item := range reply {
			list.Append(in.toLua(item))
		}
		return list
	}
	return lua.LFalse
}

func fromLua(result lua.LValue) (_ any, err error) {
	switch result := result.(type) {
	case lua.LString:
		return string(result), nil
	case lua.LNumber:
		return int64(result), nil
	case *lua.LTable:
		if cause := result.RawGetString("err"); cause != lua.LNil {
			return nil, errors.New(cause.String())
		}
		list := make([]any, result.Len())
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = fromLua(result.RawGetInt(i + 1))
		}
		return list, err
	}
	if result == lua.LTrue {
		return int64(1), nil
	}
	return nil, nil //nolint:nilnil // as Redis answers
}
