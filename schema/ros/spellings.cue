package ros

// Types that differ from a listed one only in letter case, which a file's name cannot.
types: "ALIYUN::BastionHost::Instance": {...}
types: "ALIYUN::MEMCACHE::Instance": {...}
