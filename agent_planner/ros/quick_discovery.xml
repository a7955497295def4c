<?xml version="1.0" encoding="UTF-8"?>
<!-- By default Fast DDS announces a process every 3 s and forgets a dead one after 20 s. -->
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="agent_planner" is_default_profile="true">
    <rtps>
      <builtin>
        <discovery_config>
          <leaseDuration>
            <sec>5</sec>
          </leaseDuration>
          <leaseAnnouncement>
            <sec>0</sec>
            <nanosec>200000000</nanosec>
          </leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
