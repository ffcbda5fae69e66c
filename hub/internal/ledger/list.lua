-- Puts a deck or a class on a player's list, unless the player has gone.
-- KEYS: the player, their list. ARGV: the entry's field and value, a new list's life in ms, HSET or HSETNX.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call(ARGV[4], KEYS[2], ARGV[1], ARGV[2])
  redis.call('PEXPIRE', KEYS[2], ARGV[3], 'NX') -- only a visit renews it, along with the decks on it
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end
return 1
