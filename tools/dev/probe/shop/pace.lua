-- Each connection of wrk waits this many milliseconds between its requests.
function delay()
  return 10
end
