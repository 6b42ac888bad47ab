emitters: [{burst: many}]
