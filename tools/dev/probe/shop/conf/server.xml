<?xml version="1.0" encoding="UTF-8"?>
<Server port="-1">
  <Service name="Catalina">
    <Connector address="127.0.0.1" port="${shop.port}" maxThreads="8"/>
    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="1">
      <Host name="localhost" appBase="webapps" autoDeploy="false">
        <Context path="" docBase="ROOT">
          <Manager processExpiresFrequency="1"/>
        </Context>
      </Host>
    </Engine>
  </Service>
</Server>
