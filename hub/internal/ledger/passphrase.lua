-- Notes the passphrase that a player has given, without bringing back one that has just been removed.
-- KEYS: the player. ARGV: its hash.
if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
return redis.call('HSET', KEYS[1], 'passphrase', ARGV[1])
