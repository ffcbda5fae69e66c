-- Runs the steps of a Tx, and returns whether it was made. It is no MULTI, which can't check, and which a full Redis
-- refuses without saying why.
-- KEYS: each step's key. ARGV: for each its kind, the text that a check compares, its command, how many arguments follow
--       the key, and those.
local at = 1
for _, key in ipairs(KEYS) do
  local kind, text, last = ARGV[at], ARGV[at + 1], at + 3 + ARGV[at + 3]
  local reply = redis.call(ARGV[at + 2], key, unpack(ARGV, at + 4, last))
  local same = tostring(reply or '') == text
  if kind == 'done' and same then
    return 1
  elseif kind == 'expect' and not same then
    return 0
  end
  at = last + 1
end
return 1
